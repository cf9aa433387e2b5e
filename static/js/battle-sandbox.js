// Turns the page's list of troop types into a picker beside each army.
for (const picker of document.querySelectorAll(".sandbox-picker")) {
  const select = picker.querySelector("select");
  for (const realm of document.querySelectorAll("#rosters dt")) {
    const group = select.appendChild(document.createElement("optgroup"));
    group.label = realm.textContent;
    for (const type of realm.nextElementSibling.querySelectorAll("[data-class]")) {
      const name = type.textContent;
      const standard = name.toLowerCase() === type.dataset.class;
      group.append(new Option(standard ? name : `${name} (${type.dataset.class})`, name));
    }
  }
  picker.querySelector("button").addEventListener("click", () => {
    const army = document.getElementById(picker.dataset.army);
    const entries = army.value.split(/[,\n]/).map((entry) => entry.trim()).filter(Boolean);
    const name = select.value;
    const at = entries.findIndex(
      (entry) => entry.toLowerCase() === `${parseInt(entry)} ${name.toLowerCase()}`,
    );
    if (at < 0) entries.push(`1 ${name}`);
    else entries[at] = `${parseInt(entries[at]) + 1} ${name}`;
    army.value = entries.join(", ");
  });
  picker.hidden = false;
}
