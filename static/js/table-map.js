// What a touch on the war table's map does: takes up an army and sends it, opens a mark's line, or
// fills in a line's province. The hint on the map says what the next touch will do.
(() => {
  "use strict";

  const { root } = commandSheet;
  const { atlas, tell } = warTable;
  const hint = document.getElementById("table-hint");
  // What waits for a province: its `choices`, how to `take` one, and what to do with any `other`.
  let waiting = null;
  let held = null; // the id of the army in hand

  function say(text, ways = {}) {
    const buttons = Object.entries(ways).map(([textContent, onclick]) => Object.assign(document.createElement("button"), { type: "button", className: "small", textContent, onclick }));
    hint.hidden = !text;
    hint.querySelector("p").textContent = text;
    hint.querySelector("[data-ways]").replaceChildren(...buttons);
  }

  function wait(what) {
    waiting = what;
    root.toggleAttribute("data-choosing", Boolean(what?.choices.length));
    tell("light", { provinces: what?.choices ?? [] });
  }

  function putDown() {
    if (hint.contains(document.activeElement)) atlas.querySelector(".atlas-window").focus();
    if (waiting) wait(null);
    held = null;
    say("");
  }

  function remove(key) {
    putDown();
    warTable.expect([], [key]);
    commandSheet.edit(new URLSearchParams({ line: key, do: "remove" }), `${document.getElementById(key)?.dataset.name ?? "An order on the map"}: Remove`);
  }

  function callOff(key, campaign) {
    putDown();
    warTable.expect([], [key]);
    commandSheet.edit(new URLSearchParams({ ...campaign, do: "call-off" }), "Calling off a campaign");
  }

  function send(army, province, name) {
    const form = document.getElementById(army.line);
    putDown();
    warTable.expect([{ kind: "march", origin: army.mark.province, province, key: army.line, label: `${army.name} marches.` }]);
    form.elements.province.value = name ? `${name} (${province})` : province;
    commandSheet.write(form);
  }

  function takeUp(army) {
    const ways = {};
    if (warTable.state.written.includes(army.line)) ways.Stay = () => remove(army.line);
    if (army.remedy) {
      ways["Make it active"] = () => {
        say(`${army.name} is turning active…`);
        commandSheet.declare(army.remedy, `army=${army.army}`);
      };
    }
    held = army.army;
    wait({ choices: army.reach, take: (province, name) => send(army, province, name) });
    tell("select", { key: army.mark.key });
    say(army.hint, ways);
  }

  // Returns whether the touch is used up. Any province but a lit one puts an army down, and opens.
  function offer(province, name) {
    if (waiting?.choices.includes(province)) waiting.take(province, name);
    else if (waiting?.other) waiting.other(name);
    else return false;
    return true;
  }

  root.addEventListener("table:pick", (event) => {
    if (offer(event.detail.province, event.detail.name)) event.preventDefault();
    else putDown();
  });

  atlas.addEventListener("atlas:mark", ({ detail: { mark } }) => {
    if (offer(mark.province)) return;
    if (mark.tone === "team") {
      putDown();
      return say(mark.label);
    }
    const army = warTable.state.armies.find((each) => each.mark.key === mark.key || each.line === mark.key);
    if (army && army.army === held) return putDown();
    // A campaign's armies are changed in its province's panel, and its marches go when it does.
    const campaign = warTable.state.campaigns[mark.key];
    warTable.open(campaign ? `province-${campaign.province}` : army?.line ?? mark.key);
    if (army) takeUp(army);
    else if (campaign) say(mark.label, { "Call off": () => callOff(mark.key, campaign) });
    else say(mark.label, warTable.state.written.includes(mark.key) ? { Remove: () => remove(mark.key) } : {});
  });

  root.addEventListener("sheet:pick", async ({ detail: { input, options, choose } }) => {
    putDown();
    warTable.resize(false);
    warTable.open(input.form.getAttribute("id"));
    const mine = { choices: [], other: () => {} };
    wait(mine);
    say("Finding the provinces that will do…");
    const legal = await options;
    if (waiting !== mine) return;
    if (!legal?.length) {
      putDown();
      return say(legal ? "No province will do for this order." : "The choices cannot be loaded. Type the province’s name instead.");
    }
    const take = (province) => {
      putDown();
      choose(input, legal.find((option) => option.value === String(province)).label);
    };
    wait({ choices: legal.map((option) => Number(option.value)), take, other: (name) => say(`${name ?? "That"} will not do for this order. Touch a lit province.`) });
    say(`${input.form.dataset.name}: touch a lit province.`);
    atlas.querySelector(".atlas-window").focus({ preventScroll: true });
  });

  // "Next" goes to the most pressing point that it has not yet shown, and then begins again.
  const next = document.getElementById("next");
  const visited = new Set();
  next.addEventListener("click", async () => {
    const { points } = warTable.state;
    if (points.every((each) => visited.has(each.key))) visited.clear();
    const point = points.find((each) => !visited.has(each.key));
    warTable.resize(false);
    const opening = warTable.open(point?.opens ?? "turn");
    if (!point) return say("Nothing is undecided.");
    visited.add(point.key);
    say(`${point.words.replace(/\.$/, "")}.`);
    await opening; // the panel may grow
    tell("frame", { provinces: [point.province], foot: hint.offsetHeight });
  });

  root.addEventListener("sheet:redrawn", ({ detail }) => {
    if (!detail.table) return;
    const { armies, points } = warTable.state;
    Object.assign(next.lastElementChild, { textContent: points.length, hidden: !points.length });
    if (held) takeUp(armies.find((each) => each.army === held));
    else if (!waiting) putDown();
  });
  root.addEventListener("table:opening", putDown);
  hint.querySelector("[data-put-down]").addEventListener("click", putDown);
  addEventListener("keydown", (event) => event.key === "Escape" && putDown());
})();
