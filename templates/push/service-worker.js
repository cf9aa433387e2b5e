{% load static %}// Shows pushes, and a plain page when the site cannot be reached. It keeps no other page.
const CACHE = "offline-{{ edition }}";
const OFFLINE = "{% url 'push:offline' %}";

addEventListener("install", (event) => {
  const page = new Request(OFFLINE, { credentials: "omit", cache: "reload" });
  event.waitUntil(caches.open(CACHE).then((cache) => cache.add(page)).then(() => skipWaiting()));
});

async function takeOver() {
  for (const name of await caches.keys()) if (name !== CACHE) await caches.delete(name);
  // A page is then asked for while this worker is still waking.
  await registration.navigationPreload?.enable();
  await clients.claim();
}
addEventListener("activate", (event) => event.waitUntil(takeOver()));

async function pageOrOffline(event) {
  try {
    return (await event.preloadResponse) ?? (await fetch(event.request));
  } catch {
    return (await caches.match(OFFLINE, { ignoreVary: true })) ?? Response.error();
  }
}
addEventListener("fetch", (event) => {
  // A form that fails is left to the browser, which can send it again.
  if (event.request.mode === "navigate" && event.request.method === "GET") event.respondWith(pageOrOffline(event));
});

// Browsers end the subscription of a site that takes a push and shows nothing.
function wordsOf(event) {
  const plain = { title: "Hyboria", body: "You have a new notice.", url: "{% url 'mail:notices' %}", tag: "notice" };
  try {
    return { ...plain, ...event.data.json() };
  } catch {
    return plain;
  }
}
addEventListener("push", (event) => {
  const { title, body, tag, url, reload } = wordsOf(event);
  const pictures = { icon: "{% static 'img/icon-192.png' %}", badge: "{% static 'img/icon-badge.png' %}" };
  event.waitUntil(registration.showNotification(title, { body, tag, renotify: true, data: { url, reload }, ...pictures }));
});

// A window that shows another page is left alone, since something may be typed in it.
async function show({ url, reload }) {
  const address = new URL(url, location.origin);
  if (address.origin !== location.origin) return;
  const windows = await clients.matchAll({ type: "window" });
  const open = windows.find((each) => each.url.split("#")[0] === address.href);
  if (!open) return clients.openWindow(address.href);
  return Promise.allSettled([open.focus(), reload && open.navigate(address.href)]);
}
addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data));
});
