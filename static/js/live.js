// Asks the server what has changed, and keeps each element marked data-live fresh.
// docs/architecture.md describes the attributes and events.
(() => {
  "use strict";

  const root = document.getElementById("live");
  const news = document.getElementById("live-news");
  const LONGEST_PAUSE = 60000; // milliseconds
  const PATIENCE = 15000;
  const FAILURES_BORNE = 2; // before the reader is told
  const LAST_MINUTE = 60; // seconds
  const every = (selector, within = document) => [...within.querySelectorAll(selector)];
  const parse = (html) => new DOMParser().parseFromString(html, "text/html");
  let { seen, turn } = root.dataset;
  let pause = Number(root.dataset.pause);
  let [busy, failures, timer] = [false, 0, 0];
  let trouble = ""; // of which the reader has been told
  let closed = false; // the page is not found any more, though its game may still be watched
  let ahead = 0; // how far the server's clock is ahead of this one
  let warnedOf = ""; // the deadline whose last minute has been announced

  function get(address, read = "unseen") {
    const headers = { "Hyboria-Live": read };
    return fetch(address, { headers, redirect: "manual", cache: "no-store", signal: AbortSignal.timeout(PATIENCE) });
  }

  function say(sentences) {
    if (sentences.length) document.getElementById("live-said").textContent = [...new Set(sentences)].join(" ");
  }

  const sayings = () => every("[data-live-say]").map((each) => each.dataset.liveSay);

  // A page that answered a form cannot be fetched again.
  const sourceOf = (element) => element.dataset.live || ("posted" in root.dataset ? "" : location.pathname + location.search);

  // What came unread counts as read once it has been on the screen.
  const unread = new IntersectionObserver((entries) => {
    const shown = entries.filter((each) => each.isIntersecting).map((each) => each.target);
    for (const element of shown) unread.unobserve(element);
    if (shown.length) get(sourceOf(shown[0].closest("[data-live]")), shown.map((each) => each.dataset.unread).join(" ")).catch(() => {});
  });

  function take(elements, copy) {
    const pairs = elements.map((old) => [old, copy.getElementById(old.id)]).filter(([, fresh]) => fresh);
    const known = new Set(every("[data-unread]"));
    livePage.patch(pairs);
    for (const element of every("[data-live] [data-unread]")) if (!known.has(element)) unread.observe(element);
    for (const [element] of pairs) element.dispatchEvent(new CustomEvent("live:refreshed", { bubbles: true }));
  }

  async function refresh(elements) {
    for (const address of new Set(elements.map(sourceOf).filter(Boolean))) {
      const response = await get(address);
      if (response.status >= 500) throw new Error("The server is in trouble.");
      closed = response.status === 404;
      if (response.ok) take(elements.filter((each) => sourceOf(each) === address), parse(await response.text()));
    }
  }

  function showNews(copy) {
    const told = copy.getElementById("turn-news");
    if (!told) return [];
    turn = told.dataset.turn;
    news.firstElementChild.replaceChildren(told.content);
    news.hidden = false;
    return [news.firstElementChild.textContent.trim()];
  }

  async function apply({ changed, parts }) {
    const [shared, said] = [parse(parts), sayings()];
    const live = every("[data-live][id]");
    const cares = (element) => element.dataset.liveOn?.split(" ").some((topic) => changed.includes(topic)) ?? true;
    const own = live.filter((each) => !shared.getElementById(each.id) && cares(each));
    const headline = showNews(shared);
    take(live, shared);
    countDown();
    try {
      await refresh(own);
    } finally {
      countDown();
      say([...headline, ...sayings().filter((each) => each && !said.includes(each))]);
    }
    document.dispatchEvent(new CustomEvent("live:changed", { detail: { changed } }));
  }

  // Resolves to what keeps the page from being up to date, if anything does.
  async function catchUp() {
    try {
      const answer = await (await get(`${root.dataset.address}&${new URLSearchParams({ seen, turn })}`)).json();
      if (answer.lost) return "lost";
      ahead = answer.now - Date.now();
      if (answer.changed.length) {
        await apply(answer);
        ({ seen, pause } = answer);
      }
      return "";
    } catch {
      return "unanswered"; // the same version is asked about again, so nothing is missed
    }
  }

  function showTrouble(name) {
    if (name === trouble) return;
    trouble = name;
    for (const note of every("#live-lost, #live-unanswered")) {
      note.hidden = note.id !== `live-${name}`;
      if (!note.hidden) say([note.firstElementChild.textContent]);
    }
  }

  async function poll() {
    clearTimeout(timer);
    if (busy || document.hidden) return;
    busy = true;
    const failure = await catchUp();
    failures = failure ? failures + 1 : 0;
    if (closed || failure === "lost") showTrouble("lost");
    else showTrouble(failures > FAILURES_BORNE ? failure : "");
    busy = false;
    timer = setTimeout(poll, Math.min(pause * 2 ** failures, LONGEST_PAUSE));
  }

  function countDown() {
    for (const time of every("time[data-countdown]")) {
      const left = Math.ceil((Date.parse(time.dateTime) - Date.now() - ahead) / 1000);
      if (left > 3600) continue;
      time.textContent = left > 0 ? `in ${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : "now";
      time.classList.toggle("soon", left <= LAST_MINUTE);
      if (left > 0 && left <= LAST_MINUTE && warnedOf !== time.dateTime) {
        warnedOf = time.dateTime;
        say(["The turn is due within a minute."]);
      }
    }
  }

  for (const button of every("button", root)) button.addEventListener("click", () => (button.parentElement.hidden = true));
  if (!document.querySelector("#game-bar, main [data-live]")) return;
  document.addEventListener("visibilitychange", poll);
  addEventListener("online", poll);
  for (const name of ["focus", "pointerdown"]) addEventListener(name, () => failures && poll());
  addEventListener("pageshow", ({ persisted }) => persisted && poll());
  countDown();
  setInterval(countDown, 500);
  timer = setTimeout(poll, pause);
})();
