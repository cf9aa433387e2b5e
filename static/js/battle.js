// Plays a battle's replay when it is opened, and keeps its story in step.
// A page loads this once for each battle that it tells.
window.battleReplays ??= (() => {
  "use strict";

  const STEP_MS = { least: 900, aLetter: 20, most: 3600 };
  const stillness = matchMedia("(prefers-reduced-motion: reduce)");
  const replays = new WeakMap();

  function rosterOf(fold) {
    return [...fold.querySelectorAll(".battle-rolls ul")].flatMap((roll, side) =>
      [...roll.children].map((item, n) => ({
        name: item.querySelector("span").textContent,
        picture: item.querySelector("use").getAttribute("href"),
        near: !side,
        number: n + 1,
      })),
    );
  }

  function build(fold, body) {
    const script = JSON.parse(body.dataset.script);
    const part = (selector) => body.querySelector(selector);
    const [story, slider, button, speed] = [".battle-story", "input", "[data-play]", "select"].map(part);
    const roster = rosterOf(fold);
    const draw = battleField(part(".battle-ground"), script, roster);
    const waiting = [...story.querySelectorAll("span")];
    const sentences = script.steps.map(([, count]) => waiting.splice(0, count));
    const last = script.steps.length - 1;
    let [at, timer] = [0, null];

    // Only the story's own box scrolls, so that the page stays where the reader put it.
    function bringIntoView(sentence) {
      const [line, box] = [sentence.getBoundingClientRect(), story.getBoundingClientRect()];
      const top = story.scrollTop + line.top - box.top - Math.max(4, (box.height - line.height) / 3);
      story.scrollTo({ top: at ? top : 0, behavior: stillness.matches ? "instant" : "smooth" });
    }

    function show(index) {
      at = slider.value = Math.max(0, Math.min(last, index));
      const troops = draw(at);
      for (const near of [true, false]) {
        const count = troops.filter((troop, n) => roster[n].near === near && troop.state === "standing").length;
        part(`.battle-side.${near ? "near" : "far"} [data-standing]`).textContent = count;
      }
      const told = sentences.slice(0, at + 1).findLast((each) => each.length) ?? [];
      for (const each of story.querySelectorAll(".now")) each.classList.remove("now");
      for (const each of told) each.classList.add("now");
      if (!told.length) return;
      const title = told[0].parentElement.firstElementChild.textContent;
      slider.ariaValueText = `${at + 1} of ${last + 1}: ${title}`;
      part(".battle-moment").textContent = [title, ...told.map((each) => each.textContent)].join(" ");
      bringIntoView(told[0]);
    }

    function pause() {
      clearTimeout(timer);
      timer = null;
      onScreen.unobserve(part(".battle-ground"));
      button.textContent = at === last ? "Again" : "Play";
      part(".battle-moment").ariaLive = "polite";
    }

    function play() {
      clearTimeout(timer);
      if (at === last || !body.isConnected) return pause();
      button.textContent = "Pause";
      part(".battle-moment").ariaLive = "off"; // a screen reader could not keep up
      const letters = sentences[at].reduce((sum, each) => sum + each.textContent.length, 0);
      const wait = Math.min(STEP_MS.most, STEP_MS.least + letters * STEP_MS.aLetter);
      body.style.setProperty("--pace", 1 / speed.value);
      timer = setTimeout(() => (show(at + 1), play()), wait / speed.value);
    }

    const goTo = (index) => (show(index), pause());
    button.addEventListener("click", () => {
      if (timer) return pause();
      show(at === last ? 0 : at + 1);
      play();
    });
    slider.addEventListener("input", () => goTo(slider.valueAsNumber));
    speed.addEventListener("change", () => timer && play());
    for (const each of body.querySelectorAll("[data-step]")) {
      each.addEventListener("click", () => goTo(at + Number(each.dataset.step)));
    }
    story.addEventListener("click", ({ target }) => {
      const index = sentences.findIndex((each) => each.includes(target));
      if (index >= 0 && getSelection().isCollapsed) goTo(index);
    });
    for (const reading of ["wheel", "touchmove", "keydown"]) {
      story.addEventListener(reading, () => timer && pause(), { passive: true });
    }

    slider.max = last;
    part(".battle-field").hidden = false;
    body.classList.add("live");
    show(0);
    return { play, pause };
  }

  function replayOf(fold) {
    const body = fold.querySelector(".battle-body");
    if (body && !replays.has(fold)) replays.set(fold, build(fold, body));
    return replays.get(fold);
  }

  // A battle that the page opens, as the sandbox does, waits until it is scrolled to.
  const onScreen = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      if (!isIntersecting) continue;
      onScreen.unobserve(target);
      const fold = target.closest(".battle-fold");
      if (fold.open && !stillness.matches) replays.get(fold).play();
    }
  }, { threshold: 0.5 });

  let touched = null; // the fold that the reader has just opened or shut
  function follow(fold) {
    if (!fold.open) return replays.get(fold)?.pause();
    if (!replayOf(fold) || fold.dataset.printed) return;
    if (fold === touched) {
      fold.querySelector(".battle-body").scrollIntoView({ block: "nearest", behavior: stillness.matches ? "instant" : "smooth" });
    }
    onScreen.observe(fold.querySelector(".battle-ground"));
  }

  // A fold's toggle does not leave a shadow root, so each of those must be watched by itself.
  function watch(root) {
    root.addEventListener("click", ({ target }) => {
      const fold = target.closest(".battle-fold > summary")?.parentElement;
      if (!fold) return;
      touched = fold;
      delete fold.dataset.printed;
    });
    root.addEventListener("toggle", ({ target }) => target.matches(".battle-fold") && follow(target), true);
    root.querySelectorAll(".battle-fold[open]").forEach(follow);
  }

  addEventListener("beforeprint", () => {
    for (const fold of document.querySelectorAll(".battle-fold")) {
      fold.dataset.printed = fold.open ? "open" : "shut";
      fold.open = true;
      replayOf(fold)?.pause();
    }
  });
  addEventListener("afterprint", () => {
    for (const fold of document.querySelectorAll('.battle-fold[data-printed="shut"]')) fold.open = false;
  });
  watch(document);
  return { watch };
})();
