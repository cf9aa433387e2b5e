// Sends edits to the server one at a time, in order. Until one is saved it is also kept in the
// browser, so a dropped connection, an expired sign-in or a closed tab loses nothing.
//
// Each edit carries `seen`, the sheet as this page showed it, against which the server merges. The
// page is drawn afresh only when no edit is waiting, so it always shows `seen` and nothing else.
(() => {
  "use strict";

  const { root } = commandSheet;
  const { show, say, complain, trouble } = commandSheet.status;
  const PATIENCE = 15000; // milliseconds to wait for an answer
  const PAUSE = 800; // in typing, after which the text is sent
  const RETRIES = [1000, 3000, 8000, 15000];
  const KEPT = "These changes are kept, and will be saved as soon as they can be:";
  const MERGED = "The sheet was also changed elsewhere, and now shows those changes too.";
  const token = () => Array.from(crypto.getRandomValues(new Uint32Array(2)), (n) => n.toString(36)).join("");
  const page = token();
  const shelf = root.dataset.store + page;

  const edits = [];
  let { revision, seen } = root.dataset;
  let latest = Number(revision); // the last revision that this page has heard of
  let [busy, failures, timer, typedAt] = [false, 0, 0, 0];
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
    return withStorage((storage) => (kept.length ? storage.setItem(shelf, JSON.stringify({ edits: kept })) : storage.removeItem(shelf)));
  }

  function takeUpShelved(storage) {
    for (const key of Object.keys(storage).filter((each) => each.startsWith(root.dataset.store))) {
      edits.push(...JSON.parse(storage.getItem(key)).edits);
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

  async function post(edit) {
    const body = new URLSearchParams(edit.body);
    const known = [...root.querySelectorAll("[data-signature]")].map((line) => line.dataset.signature);
    const about = { turn: edit.turn, revision: edit.revision ?? 0, seen: edit.seen, edit: edit.id, step: edit.step ?? edit.id };
    for (const [name, value] of Object.entries({ ...about, ...edit.answers, known: known.join(" ") })) body.set(name, value);
    const headers = { "X-CSRFToken": commandSheet.csrf() };
    try {
      const response = await fetch(root.dataset.save, { method: "POST", headers, body, signal: AbortSignal.timeout(PATIENCE) });
      if (response.ok) return await response.json();
      const outage = response.headers.get("Hyboria-Outage");
      if (outage) return { unsaved: "offline", message: `${decodeURIComponent(outage)} ${KEPT}` };
      if (response.status === 400) return { unsaved: "refused", message: "The server could not make sense of that. Reload the page." };
      if ([403, 404].includes(response.status)) return { unsaved: "signed-out", message: "You are no longer signed in as this kingdom’s ruler, so your changes are not saved." };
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
    const answer = await post(edit);
    busy = false;
    if (answer.lines) undrawn = answer;
    if (answer.unsaved) fail(edit, answer);
    else succeed(edit, answer);
    shelve();
  }

  function sendNow() {
    typedAt = -PAUSE;
    send();
  }

  function drawIfSettled() {
    if (edits.length || !undrawn) return;
    ({ revision, seen } = undrawn);
    latest = revision;
    commandSheet.redraw(undrawn);
    undrawn = null;
  }

  function succeed(edit, answer) {
    edits.shift();
    const merged = edit.page === page && answer.revision !== latest + 1;
    [latest, failures] = [answer.revision, 0];
    // Later edits were made on a page that showed this one.
    if (answer.own) for (const later of edits) if (later.page === edit.page) later.seen = answer.own;
    if (answer.own && edit.page === page) seen = answer.own;
    if (trouble.dataset.why !== "refused" || !edit.queuedBehindRefusal) trouble.hidden = true;
    if (merged) commandSheet.merges += 1;
    if (merged || answer.said) say([answer.said, merged && MERGED].filter(Boolean).join("\n"));
    drawIfSettled();
    root.dispatchEvent(new CustomEvent("sheet:saved", { detail: { edit } }));
    if (edits.length) return send();
    const time = new Date().toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });
    if (trouble.hidden) show("saved", `Saved at ${time}`);
    else show("unsaved", "Not all saved");
    tell(trouble.hidden);
  }

  function fail(edit, answer) {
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
      [edit.sent, failures] = [false, 0];
      // The question should be about all that has been typed.
      if (continues(edits[1], edit)) {
        edits.shift();
        return send();
      }
    }
    complain(answer, edits.slice(unsaved === "clash" ? 1 : 0));
    // Nobody wants the sheet handed in minutes later, when the connection comes back.
    drop((each) => each.fleeting);
    if (unsaved === "clash" || unsaved === "late") halted = answer;
    else timer = setTimeout(send, RETRIES[Math.min(failures++, RETRIES.length - 1)]);
  }

  const continues = (edit, earlier) => edit?.plain && earlier?.plain && edit.step === earlier.step && !earlier.sent;

  // `body` is what to post, and `words` describe it to the player if it cannot be saved. Edits of
  // one `step` are undone together. One that is `typing` waits for a pause.
  commandSheet.edit = (body, words, { step = token(), typing = false, fleeting = false } = {}) => {
    const about = { id: token(), page, turn: root.dataset.turn, revision, seen, line: body.get("line"), plain: !body.has("do") };
    const edit = { ...about, body: `${body}`, words, step, typing, fleeting };
    if (continues(edit, edits.at(-1))) edits.pop();
    if (halted?.clashes && !edits.length) halted = null; // the edit that clashed is replaced
    edits.push(edit);
    if (typing) typedAt = performance.now();
    shelve();
    if (halted) complain(halted, edits.slice(halted.clashes ? 1 : 0));
    root.dispatchEvent(new CustomEvent("sheet:edited", { detail: { edit } }));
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
    const answers = (edits[0].answers ??= {});
    answers[choice] = [answers[choice], ...halted.clashes.map((clash) => clash.name)].join(" ");
    [halted, trouble.hidden] = [null, true];
    shelve();
    sendNow();
  }

  trouble.addEventListener("click", ({ target }) => {
    const choice = target.dataset.settle;
    if (choice === "dismiss") {
      trouble.hidden = true;
      if (!edits.length) show("saved", "The rest is saved");
    }
    if (choice === "retry") sendNow();
    if (choice === "reload") location.reload();
    if (["theirs", "mine", "both"].includes(choice) && halted?.clashes) answerClashes(choice);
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
