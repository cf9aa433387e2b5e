// Sends edits to the server one at a time, in order. Until one is saved it is also kept in the
// browser, so a dropped connection, an expired sign-in or a closed tab loses nothing.
//
// Each edit carries `seen`, the sheet as this page showed it, against which the server merges. The
// page is drawn afresh only when no edit is waiting, so it always shows `seen` and nothing else.
// It also carries the last `revision` up to which every save was this page's own, or was drawn here.
(() => {
  "use strict";

  const { root } = commandSheet;
  const { show, say, complain, dismiss, trouble } = commandSheet.status;
  const PATIENCE = 15000; // milliseconds to wait for an answer
  const PAUSE = 800; // in typing, after which the text is sent
  const RETRIES = [1000, 3000, 8000, 15000];
  const KEPT = "These changes are kept, and will be saved as soon as they can be:";
  const NOT_HANDED_IN = "The server did not answer, so the sheet may not be handed in. Press the button again.";
  const MERGED = "The sheet was also changed elsewhere, and now shows those changes too.";
  const token = () => Array.from(crypto.getRandomValues(new Uint32Array(2)), (n) => n.toString(36)).join("");
  const page = token();
  const { ruler } = root.dataset;
  const shelf = root.dataset.store + page;

  const edits = [];
  let [revision, seen] = [Number(root.dataset.revision), root.dataset.seen];
  let latest = revision; // the last that this page has heard of
  let [busy, failures, timer, typedAt, count] = [false, 0, 0, 0, 0];
  let merged = false; // another's save is yet to be drawn
  let question = null; // the clashes on show, and the edit to which an answer will go
  let halted = null; // the answer that stops all sending until the player acts
  let undrawn = null; // the last answer, while edits are waiting
  const watchers = [];

  // Storage may be full or forbidden, and the sheet works without it.
  function withStorage(work) {
    try {
      work(localStorage);
      return true;
    } catch (error) {
      if (!(error instanceof DOMException)) throw error;
      return false;
    }
  }

  function shelve() {
    const kept = edits.filter((edit) => !edit.fleeting);
    return withStorage((storage) => (kept.length ? storage.setItem(shelf, JSON.stringify({ ruler, edits: kept })) : storage.removeItem(shelf)));
  }

  function takeUpShelved(storage) {
    for (const key of Object.keys(storage).filter((each) => each.startsWith(root.dataset.store))) {
      const shelved = JSON.parse(storage.getItem(key));
      if ((shelved.ruler ?? ruler) !== ruler) continue;
      edits.push(...shelved.edits);
      storage.removeItem(key);
    }
  }

  function tell(saved) {
    for (const watcher of watchers.splice(0)) watcher(saved);
  }

  function drop(isLost) {
    const lost = edits.filter(isLost);
    edits.splice(0, edits.length, ...edits.filter((edit) => !lost.includes(edit)));
    return lost;
  }

  // Read afresh each time: signing in again changes it.
  commandSheet.csrf = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";

  // Somebody else may have signed in since, so every request says whose page it comes from.
  commandSheet.fetch = (address, options) => fetch(address, { ...options, headers: { "X-CSRFToken": commandSheet.csrf(), "Hyboria-Ruler": ruler } });

  const namesOf = (sections) => sections.map((section) => section.dataset.section).join(" ");

  // Fills in sections that the page lacks, from the sheet that it shows. Resolves to whether it could.
  commandSheet.fetchSections = async (address, sections) => {
    const from = seen;
    const body = new URLSearchParams({ turn: root.dataset.turn, seen, sections: namesOf(sections) });
    const response = await commandSheet.fetch(address, { method: "POST", body, signal: AbortSignal.timeout(PATIENCE) }).catch(() => null);
    const answer = response?.ok && (await response.json().catch(() => null));
    if (answer && seen !== from) return commandSheet.fetchSections(address, sections);
    if (answer) commandSheet.drawLater(answer);
    return Boolean(answer);
  };

  async function post(edit) {
    const body = new URLSearchParams(edit.body);
    const known = [...root.querySelectorAll("[data-signature]")].map((line) => line.dataset.signature);
    const about = { turn: edit.turn, revision: edit.revision ?? 0, seen: edit.seen, edit: edit.id, step: edit.step ?? edit.id, shows: edit.shows, typed_in: edit.field, leaving: edit.leaving };
    for (const [name, value] of Object.entries({ ...about, ...edit.answers, known: known.join(" "), later: namesOf(commandSheet.later()) })) if (value !== undefined) body.set(name, value);
    try {
      const response = await commandSheet.fetch(root.dataset.save, { method: "POST", body, signal: AbortSignal.timeout(PATIENCE) });
      if (response.ok) return await response.json();
      const outage = response.headers.get("Hyboria-Outage");
      if (outage) return { unsaved: "offline", message: `${decodeURIComponent(outage)} ${KEPT}` };
      if (response.status === 400) return { unsaved: "refused", message: "The server could not make sense of that. Reload the page." };
      if ([403, 404].includes(response.status)) return { unsaved: "signed-out", message: `This browser is no longer signed in as this ${root.dataset.kingdomWord}’s ruler. These changes are kept until it is:` };
    } catch {
      // No answer is the same as a failed one.
    }
    return { unsaved: "offline", message: `The server cannot be reached. ${KEPT}` };
  }

  async function send() {
    if (!edits.length || halted) return;
    if (!failures) show("saving", "Saving…");
    if (busy) return;
    clearTimeout(timer);
    const [edit] = edits;
    const pause = edit.typing && edits.length === 1 ? typedAt + PAUSE - performance.now() : 0;
    if (pause > 0) return (timer = setTimeout(send, pause));
    busy = edit.sent = true;
    const { answers } = edit;
    const answer = await post(edit);
    busy = false;
    if (answer.lines) undrawn = answer;
    if (answer.clashes) root.dispatchEvent(new CustomEvent("sheet:overtaken"));
    if (answer.clashes && (giveWay(edit) || edit.answers !== answers)) send(); // the question is out of date
    else if (answer.unsaved) fail(edit, answer);
    else succeed(edit, answer);
    shelve();
  }

  function sendNow() {
    typedAt = -PAUSE;
    send();
  }

  function drawIfSettled() {
    if (edits.length || !undrawn) return;
    // A field that is being typed in is not redrawn, so another's change waits until it is left.
    if (undrawn.revision !== revision && root.querySelector("[data-typing]:focus")) return;
    ({ revision, seen } = undrawn);
    latest = revision;
    commandSheet.redraw(undrawn);
    if (merged) {
      commandSheet.merges += 1;
      say([undrawn.said, MERGED].filter(Boolean).join("\n"));
      root.dispatchEvent(new CustomEvent("sheet:overtaken"));
    }
    [undrawn, merged] = [null, false];
  }

  function succeed(edit, answer) {
    edits.shift();
    merged ||= edit.page === page && answer.revision !== latest + 1;
    [latest, failures, question] = [answer.revision, 0, null];
    // Later edits were made on a page that showed this one.
    const next = { seen: answer.own || edit.seen, revision: answer.revision === edit.revision + 1 ? answer.revision : edit.revision };
    for (const later of edits) if (later.page === edit.page) Object.assign(later, next);
    if (edit.page === page) ({ seen, revision } = next);
    if (trouble.dataset.why !== "refused" || !edit.queuedBehindRefusal) dismiss();
    if (answer.said) say(answer.said);
    if (edit.leaving && !merged && !edits.length && trouble.hidden) return tell(true);
    drawIfSettled();
    root.dispatchEvent(new CustomEvent("sheet:saved", { detail: { edit } }));
    if (edits.length) return send();
    const time = new Date().toLocaleTimeString([], { hour: "numeric", minute: "2-digit" }).replace(" ", "\u00a0");
    if (trouble.hidden || !trouble.matches(".error")) show("saved", `Saved at ${time}`);
    else show("unsaved", "Not all saved");
    tell(trouble.hidden);
  }

  function fail(edit, answer) {
    if (edit.fleeting && answer.unsaved === "offline") answer = { unsaved: "refused", message: NOT_HANDED_IN };
    const { unsaved } = answer;
    tell(false);
    if (unsaved === "refused" || (unsaved === "late" && edit.turn !== root.dataset.turn)) {
      const lost = drop((each) => (unsaved === "late" ? each.turn === edit.turn : each === edit));
      const message = `These changes to your sheet for turn ${edit.turn} were not saved before it closed:`;
      if (unsaved === "refused") complain(answer, edit.plain ? lost : []);
      else complain({ unsaved: "refused", message }, lost);
      for (const later of edits) later.queuedBehindRefusal = true;
      failures = 0;
      drawIfSettled();
      return send();
    }
    if (unsaved === "clash") {
      [question, failures] = [{ edit, clashes: answer.clashes }, 0];
      document.getElementById(edit.line)?.removeAttribute("inert");
    }
    complain(answer, edits.slice(unsaved === "clash" ? 1 : 0));
    // Nobody wants the sheet handed in minutes later, when the connection comes back.
    drop((each) => each.fleeting);
    if (unsaved === "clash" || unsaved === "late") halted = answer;
    else timer = setTimeout(send, RETRIES[Math.min(failures++, RETRIES.length - 1)]);
  }

  function replace(edit, by) {
    drop((each) => each === edit);
    by.field ??= edit.field;
    by.answers ??= edit.answers;
    if (question?.edit === edit) question.edit = by;
  }

  // An edit holds its whole line, so one that clashes yields to the last on that line. The player
  // is then asked once, about the line as it stands, and no edit is left behind the answer.
  function giveWay(edit) {
    const later = edits.filter((each) => each !== edit && each.page === edit.page && each.line === edit.line);
    if (!edit.shows || !later[0]?.shows) return false;
    for (let [yielding, n] = [edit, 0]; later[n]?.shows; yielding = later[n++]) replace(yielding, later[n]);
    // Undo and Redo among them count on a step that is now never made.
    for (const each of later.filter(({ shows }) => shows)) {
      const body = new URLSearchParams(each.body);
      body.set("do", each.shows);
      each.body = `${body}`;
    }
    return true;
  }

  // `body` is what to post, and `words` describe it to the player if it cannot be saved, in place
  // of any earlier edit `about` the same thing. Edits of one `step` are undone together. One that
  // is `typing` in a field waits for a pause. If the page has drawn its effect, it `shows` what
  // that action would do to the line, whose look was `before`. The answer to one that is
  // `leaving` the page has nothing to draw.
  commandSheet.edit = (body, words, { step = token(), typing, fleeting, leaving, about, shows, before } = {}) => {
    const origin = { id: `${page}.${++count}`, page, turn: root.dataset.turn, revision, seen, line: body.get("line"), plain: !body.has("do") };
    const edit = { ...origin, body: `${body}`, words, about, step, typing, field: typing, fleeting, leaving, shows };
    const last = edits.at(-1);
    edits.push(edit);
    if (edit.plain && last?.plain && last.step === step && !last.sent) replace(last, edit);
    if (halted?.clashes && giveWay(edits[0])) halted = null;
    if (typing) typedAt = performance.now();
    shelve();
    if (halted) complain(halted, edits.slice(halted.clashes ? 1 : 0));
    root.dispatchEvent(new CustomEvent("sheet:edited", { detail: { edit, before } }));
    send();
  };

  // Resolves to whether everything is saved.
  commandSheet.settled = () => {
    if (!edits.length || halted) return Promise.resolve(!edits.length && !halted);
    const saved = new Promise((resolve) => watchers.push(resolve));
    sendNow();
    return saved;
  };
  Object.assign(commandSheet, { token, withStorage, merges: 0 });

  function answerClashes(choice) {
    const { edit, clashes } = question;
    edit.answers = { ...edit.answers, [choice]: [edit.answers?.[choice], ...clashes.map((clash) => clash.name)].join(" ") };
    // The line shows what will not be there, so nothing may be written on it until it is redrawn.
    if (choice !== "mine" && edit.shows && edit.page === page) document.getElementById(edit.line)?.toggleAttribute("inert", true);
    [halted, question] = [null, null];
    dismiss();
    shelve();
    sendNow();
  }

  trouble.addEventListener("click", ({ target }) => {
    const choice = target.dataset.settle;
    if (choice) target.focus(); // a tap may not end the typing in a field
    if (choice === "dismiss") {
      dismiss();
      if (!edits.length && trouble.matches(".error")) show("saved", "The rest is saved");
    }
    if (choice === "retry") sendNow();
    if (choice === "reload") location.reload();
    if (["theirs", "mine", "both"].includes(choice) && question) answerClashes(choice);
  });
  addEventListener("online", sendNow);
  addEventListener("focus", send);
  document.addEventListener("visibilitychange", sendNow);
  addEventListener("beforeunload", (event) => {
    const warned = !trouble.hidden && ["signed-out", "late"].includes(trouble.dataset.why);
    if (edits.length && !(shelve() && warned)) event.preventDefault();
    sendNow();
  });
  addEventListener("DOMContentLoaded", () => {
    withStorage(takeUpShelved);
    shelve();
    sendNow();
  });
})();
