// Sends edits to the server one at a time, in order. Until one is saved it is also kept in the
// browser, so a dropped connection, an expired sign-in or a closed tab loses nothing.
(() => {
  "use strict";

  const { root } = commandSheet;
  const PATIENCE = 15000; // milliseconds to wait for an answer
  const RETRIES = [1000, 3000, 8000, 15000];
  const KEPT = "These changes are kept, and will be saved as soon as they can be:";
  const status = document.getElementById("saving");
  const trouble = document.getElementById("trouble");
  const token = () => Array.from(crypto.getRandomValues(new Uint32Array(2)), (n) => n.toString(36)).join("");
  const shelf = root.dataset.store + token();

  const edits = [];
  let revision = root.dataset.revision;
  let [busy, halted, failures, timer] = [false, false, 0, 0];
  let watchers = [];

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
    return withStorage((storage) =>
      kept.length ? storage.setItem(shelf, JSON.stringify({ revision, edits: kept })) : storage.removeItem(shelf),
    );
  }

  function takeUpShelved(storage) {
    for (const key of Object.keys(storage).filter((each) => each.startsWith(root.dataset.store))) {
      const left = JSON.parse(storage.getItem(key));
      storage.removeItem(key);
      left.edits[0].revision ??= left.revision;
      edits.push(...left.edits);
    }
  }

  function show(state, text) {
    status.dataset.state = state;
    status.textContent = text;
  }

  function complain(why, message, unsaved = edits) {
    show("unsaved", "Not saved");
    trouble.hidden = false;
    trouble.dataset.why = why;
    trouble.querySelector("[data-message]").textContent = message;
    const words = new Map(unsaved.map((edit) => [edit.line ?? edit.id, edit.words]));
    const items = [...words.values()].map((textContent) => Object.assign(document.createElement("li"), { textContent }));
    trouble.querySelector("[data-unsaved]").replaceChildren(...items);
    for (const choice of trouble.querySelectorAll("[data-for]")) choice.hidden = !choice.dataset.for.includes(why);
    tell(false);
  }

  function tell(saved) {
    for (const watcher of watchers.splice(0)) watcher(saved);
  }

  // Read afresh each time: signing in again changes it.
  commandSheet.csrf = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";

  async function post(edit) {
    const body = new URLSearchParams(edit.body);
    const known = [...root.querySelectorAll("[data-signature]")].map((line) => line.dataset.signature);
    const about = { turn: edit.turn, revision: edit.revision ?? revision, edit: edit.id, known: known.join(" ") };
    for (const [name, value] of Object.entries(about)) body.set(name, value);
    if (edit.regardless) body.set("regardless", "yes");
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
    if (busy || halted || !edits.length) return;
    clearTimeout(timer);
    const [edit] = edits;
    busy = edit.sent = true;
    if (!failures) show("saving", "Saving…");
    const answer = await post(edit);
    busy = false;
    if (answer.unsaved) fail(answer);
    else succeed(edit, answer);
    shelve();
  }

  function succeed(edit, answer) {
    edits.shift();
    [revision, failures] = [answer.revision, 0];
    if (trouble.dataset.why !== "refused" || !edit.queuedBehindRefusal) trouble.hidden = true;
    commandSheet.redraw(answer, new Set(edits.map((each) => each.line)));
    root.dispatchEvent(new CustomEvent("sheet:saved", { detail: { edit, said: answer.said, revision } }));
    if (edits.length) return send();
    show("saved", `Saved at ${new Date().toLocaleTimeString([], { hour: "2-digit", minute: "2-digit" })}`);
    tell(true);
  }

  function fail({ unsaved, message }) {
    const { turn } = edits[0];
    if (unsaved === "refused" || (unsaved === "late" && turn !== root.dataset.turn)) {
      const lost = edits.filter((edit, place) => (unsaved === "late" ? edit.turn === turn : !place));
      edits.splice(0, edits.length, ...edits.filter((edit) => !lost.includes(edit)));
      if (unsaved === "refused") complain("refused", message, []);
      else complain("refused", `These changes to your sheet for turn ${turn} were not saved before it closed:`, lost);
      for (const edit of edits) edit.queuedBehindRefusal = true;
      return send();
    }
    complain(unsaved, message);
    // Nobody wants the sheet handed in minutes later, when the connection comes back.
    edits.splice(0, edits.length, ...edits.filter((edit) => !edit.fleeting));
    halted = unsaved === "stale" || unsaved === "late";
    if (!halted) timer = setTimeout(send, RETRIES[Math.min(failures++, RETRIES.length - 1)]);
  }

  // `body` is what to post, and `words` describe it to the player if it cannot be saved.
  commandSheet.edit = (body, words, { fleeting = false } = {}) => {
    const line = body.get("line");
    const edit = { id: token(), turn: root.dataset.turn, line, plain: !body.has("do"), body: `${body}`, words, fleeting };
    const last = edits.at(-1);
    if (edit.plain && last?.plain && last.line === line && !last.sent && !last.revision) edits.pop();
    edits.push(edit);
    shelve();
    if (halted) complain(trouble.dataset.why, trouble.querySelector("[data-message]").textContent);
    send();
  };

  // Resolves to whether everything is saved.
  commandSheet.settled = () => {
    if (!edits.length || halted) return Promise.resolve(!edits.length && !halted);
    const saved = new Promise((resolve) => watchers.push(resolve));
    send();
    return saved;
  };
  commandSheet.token = token;

  trouble.addEventListener("click", ({ target }) => {
    const choice = target.dataset.settle;
    if (choice === "dismiss") {
      trouble.hidden = true;
      if (!edits.length) show("saved", "The rest is saved");
    }
    if (choice === "retry") send();
    if (choice === "reload") location.reload();
    if (choice === "merge" && edits.length) {
      [edits[0].regardless, halted] = [true, false];
      send();
    } else if (choice === "merge" || choice === "drop") {
      edits.length = 0;
      shelve();
      location.reload();
    }
  });
  addEventListener("online", send);
  addEventListener("focus", send);
  addEventListener("beforeunload", (event) => {
    const warned = !trouble.hidden && ["signed-out", "late"].includes(trouble.dataset.why);
    if (edits.length && !(shelve() && warned)) event.preventDefault();
  });
  addEventListener("DOMContentLoaded", () => {
    withStorage(takeUpShelved);
    shelve();
    send();
  });
})();
