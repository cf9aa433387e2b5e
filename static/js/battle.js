// Steps a battle's diagram through its rounds. A page loads this once for each battle it tells.
(() => {
  function show(figure, steps, index) {
    const step = steps[index];
    figure.querySelectorAll(".counter").forEach((counter, place) => {
      const [x, y, scale, strength, state, company] = step.spots[place];
      counter.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
      counter.style.setProperty("--strength", strength);
      counter.dataset.state = state;
      counter.toggleAttribute("data-led", Boolean(company));
      counter.querySelector("title").textContent =
        counter.dataset.name + (company ? `, with ${company}` : "");
    });
    figure.querySelector(".battle-moment strong").textContent = `${step.title}.`;
    figure.querySelector(".battle-moment span").textContent = index ? step.text : "";
    figure.querySelector("input").setAttribute("aria-valuetext", step.title);
  }

  for (const figure of document.querySelectorAll(".battle-field")) {
    const controls = figure.querySelector(".battle-controls");
    if (!controls.hidden) continue;
    controls.hidden = false;
    const steps = JSON.parse(figure.dataset.steps);
    const slider = controls.querySelector("input");
    const update = () => show(figure, steps, slider.valueAsNumber);
    slider.addEventListener("input", update);
    for (const button of controls.querySelectorAll("button")) {
      button.addEventListener("click", () => {
        slider.valueAsNumber += Number(button.dataset.step);
        update();
      });
    }
  }
})();
