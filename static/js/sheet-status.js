// What the foot of the sheet says: whether all is saved, what was done, and what is wrong.
(() => {
  "use strict";

  const SAID_FOR = 6000; // milliseconds, and more for each letter
  const A_LETTER = 50;
  const status = document.getElementById("saving");
  const said = document.getElementById("said");
  const trouble = document.getElementById("trouble");
  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
  let fading = 0;

  function show(state, text) {
    status.dataset.state = state;
    if (status.textContent !== text) status.textContent = text;
  }

  function say(text) {
    said.textContent = text;
    clearTimeout(fading);
    fading = setTimeout(() => (said.textContent = ""), SAID_FOR + A_LETTER * text.length);
  }

  function rowOf({ about, theirs, mine }) {
    const side = (whose, text) => {
      const value = element("dd");
      value.append(element("i", { textContent: whose }), " ", element("span", { textContent: text }));
      return value;
    };
    const row = element("div");
    row.append(element("dt", { textContent: about }), side("Saved now:", theirs), side("Your change:", mine));
    return row;
  }

  // `unsaved` are the edits to list.
  function complain({ unsaved: why, message, clashes = [] }, unsaved) {
    show("unsaved", "Not saved");
    say("");
    trouble.hidden = false;
    trouble.dataset.why = why;
    trouble.querySelector("[data-message]").textContent = message;
    trouble.querySelector("[data-clashes]").replaceChildren(...clashes.map(rowOf));
    const words = new Map(unsaved.map((edit) => [edit.line ?? edit.id, edit.words]));
    trouble.querySelector("[data-unsaved]").replaceChildren(...[...words.values()].map((textContent) => element("li", { textContent })));
    for (const choice of trouble.querySelectorAll("[data-for]")) choice.hidden = !choice.dataset.for.includes(why);
    trouble.querySelector("[data-settle=both]").hidden ||= !clashes.every((clash) => clash.both);
    commandSheet.root.dispatchEvent(new CustomEvent("sheet:unsaved"));
  }

  commandSheet.status = { show, say, complain, trouble };
})();
