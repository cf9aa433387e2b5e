// Makes part of the page like a fresh copy of it, in place. A form that its reader has begun to
// fill in is left wholly alone, and focus, open folds and the place on the page are kept.
window.livePage = {};

(() => {
  "use strict";

  const FIELDS = "input:not([type=hidden]), textarea, select";
  const READERS_OWN = ["open", "aria-current"]; // attributes that the server's copy cannot know
  const begun = new WeakSet(); // forms, and fields that have none
  const isElement = (node) => node.nodeType === Node.ELEMENT_NODE;

  // A form is not sent if its reader, when asked first, says no.
  for (const name of ["input", "submit"]) {
    document.addEventListener(name, ({ target, defaultPrevented }) => defaultPrevented || begun.add(target.form ?? target), { capture: true });
  }

  function inUse(element) {
    const focused = document.activeElement;
    return begun.has(element) || (focused.matches(FIELDS) && element === (focused.form ?? focused));
  }

  const holdsTyping = (node) => isElement(node) && [node, ...node.querySelectorAll(`form, ${FIELDS}`)].some((each) => begun.has(each) && !each.closest("[data-keep]"));

  // A control never becomes another, or a key that is pressed on it would do something else.
  function kindOf(node) {
    if (!isElement(node)) return node.nodeName;
    const names = ["id", "action", "name", ...(node.matches("button") ? ["value", "formaction"] : [])];
    const which = names.map((name) => node.getAttribute(name));
    return JSON.stringify([node.nodeName, which, node.id ? "" : node.classList[0]]);
  }

  function patch(old, fresh) {
    if (!isElement(old)) {
      if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
      return;
    }
    const stillNew = old.matches("[data-unread]") && !fresh.matches("[data-unread]");
    if (stillNew || inUse(old) || old.matches("[data-keep]") || old.isEqualNode(fresh)) return;
    for (const name of old.getAttributeNames()) {
      if (!READERS_OWN.includes(name) && !fresh.hasAttribute(name)) old.removeAttribute(name);
    }
    for (const { name, value } of fresh.attributes) {
      if (!READERS_OWN.includes(name) && old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
    patchChildren(old, fresh);
  }

  // Pairs each fresh node with an old one: first those that read the same, then those of one kind.
  function pair(olds, freshes) {
    const [pairs, spare] = [new Map(), new Set(olds)];
    for (const keyOf of [(node) => kindOf(node) + node.textContent, kindOf]) {
      const waiting = new Map();
      for (const node of spare) waiting.set(keyOf(node), [...(waiting.get(keyOf(node)) ?? []), node]);
      for (const node of freshes.filter((each) => !pairs.has(each))) {
        const found = waiting.get(keyOf(node))?.shift();
        if (spare.delete(found)) pairs.set(node, found);
      }
    }
    return [pairs, spare];
  }

  function patchChildren(old, fresh) {
    const freshes = [...fresh.childNodes];
    const [pairs, spare] = pair([...old.childNodes], freshes);
    for (const node of spare) if (!holdsTyping(node)) node.remove();
    const wanted = freshes.map((node) => {
      if (pairs.has(node)) patch(pairs.get(node), node);
      return pairs.get(node) ?? node;
    });
    // Moving an element takes the focus from it, so the others are put round the one that has it.
    const pivot = wanted.findIndex((node) => node.contains(document.activeElement));
    let last = null;
    wanted.forEach((node, place) => {
      const next = last ? last.nextSibling : old.firstChild;
      if (node !== next && place !== pivot) old.insertBefore(node, next);
      last = node;
    });
  }

  // What must not move on the screen: the field in use or, down the page, what is being read.
  function landmark() {
    const onScreen = (element) => {
      const { top, bottom } = element.getBoundingClientRect();
      return bottom > 0 && top < innerHeight;
    };
    const focused = document.activeElement;
    if (focused.matches(FIELDS) && onScreen(focused)) return focused;
    return scrollY ? [...document.querySelectorAll("main :is(article, h2, p, tr)")].find(onScreen) : null;
  }

  // `pairs` are each an element of the page and its fresh copy.
  livePage.patch = (pairs) => {
    const mark = landmark();
    const top = mark?.getBoundingClientRect().top;
    // Patching takes new nodes out of the copy, so one that lies within another must not be patched again.
    for (const [old, fresh] of pairs) if (!pairs.some(([other]) => other !== old && other.contains(old))) patch(old, fresh);
    if (mark?.isConnected) scrollBy({ top: mark.getBoundingClientRect().top - top, behavior: "instant" });
  };
})();
