// The site as an app: its service worker, installing it, and this browser's push subscription.
(() => {
  // `endpoint` is the end of the address that the site has for this session, if it has one.
  const { worker, add, key, endpoint } = document.currentScript.dataset;
  const canPush = "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;
  const DISMISSED = "push-prompt=hidden";
  const all = (selector) => document.querySelectorAll(selector);
  let isOn = Boolean(endpoint) && !document.querySelector("[data-push-off]");

  function state() {
    if (!isSecureContext) return "insecure";
    // Only Apple's browsers have `standalone`; an iPad calls itself a Mac.
    if (!canPush) return navigator.standalone === false && navigator.maxTouchPoints > 0 ? "not-installed" : "unsupported";
    if (Notification.permission === "denied") return "blocked";
    return isOn ? "on" : "off";
  }

  function draw(problem = "") {
    for (const part of all("[data-push-switch] [data-when]")) part.hidden = part.dataset.when !== state();
    for (const line of all("[data-push-problem]")) Object.assign(line, { textContent: problem, hidden: !problem });
  }

  async function subscribe(extra = {}) {
    const { pushManager } = await navigator.serviceWorker.register(worker).then(() => navigator.serviceWorker.ready);
    const applicationServerKey = Uint8Array.from(atob(key.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt(0));
    // One that is left over may be another account's, or dead.
    await (await pushManager.getSubscription())?.unsubscribe();
    const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
    const { endpoint, keys } = subscription.toJSON();
    const response = await fetch(add, {
      method: "POST",
      headers: JSON.parse(document.body.getAttribute("hx-headers")),
      body: new URLSearchParams({ endpoint, ...keys, ...extra }),
    });
    const answer = await response.json().catch(() => ({ problem: "That did not go through. Reload the page and try again." }));
    isOn = Boolean(answer.on);
    if (!isOn) await subscription.unsubscribe();
    return answer.problem;
  }

  async function turnOn(button) {
    button.disabled = true;
    let problem;
    try {
      // Safari asks only if this comes straight from the touch.
      const permission = await Notification.requestPermission();
      if (permission === "granted") problem = await subscribe();
      if (permission === "default") problem = "Your browser needs your permission. Try again, and choose Allow.";
    } catch {
      problem = "Your browser could not reach this site or its own push service. Check your connection, leave any private window, and try again.";
    }
    button.disabled = false;
    if (isOn && button.closest("[data-push-reload]")) return location.reload();
    draw(problem);
    (button.closest("[data-push-switch]").querySelector("[tabindex]:not([hidden])") ?? button).focus();
  }

  // The browser and the site may each have ended the subscription without the other's knowing.
  async function reconcile(registration) {
    // A page out of the browser's history may be older than the subscription.
    if (performance.getEntriesByType("navigation")[0]?.type === "back_forward") return;
    const subscription = await registration.pushManager.getSubscription();
    if (!endpoint && subscription) {
      await subscription.unsubscribe();
      for (const notification of await registration.getNotifications()) notification.close();
    } else if (endpoint && !subscription?.endpoint.endsWith(endpoint)) {
      isOn = false;
      if (Notification.permission === "granted") await subscribe({ renewal: "yes" }).catch(() => {});
      draw();
    }
  }

  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-push-on]")) turnOn(target.closest("button"));
    if (target.closest("[data-push-dismiss]")) {
      document.cookie = `${DISMISSED}; path=/; max-age=31536000; samesite=lax`;
      target.closest("[data-push-prompt]").hidden = true;
      document.getElementById("content").focus({ preventScroll: true });
    }
  });

  addEventListener("beforeinstallprompt", (offer) => {
    for (const line of all("[data-install]")) {
      line.hidden = false;
      line.querySelector("button").onclick = () => offer.prompt().finally(() => (line.hidden = true));
    }
  });

  draw();
  for (const prompt of all("[data-push-prompt]")) {
    prompt.hidden = document.cookie.includes(DISMISSED) || !["off", "not-installed"].includes(state());
  }
  // A private window may refuse a worker, and the site needs none.
  navigator.serviceWorker?.register(worker).then((registration) => canPush && reconcile(registration)).catch(() => {});
})();
