// A contest's pages work without this script. It adds local times, parts that keep themselves up to date, and small comforts.
/* eslint no-undef: "off" -- tsc checks the names, with those of common.js */
"use strict";

/**
 * Spells times in the reader's zone, and names that inside an element with data-zone.
 * @param {ParentNode} root
 */
function localiseTimes(root) {
  for (const time of root.querySelectorAll("time")) {
    /** @type {Intl.DateTimeFormatOptions} */
    const style = { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" };
    if (time.closest("[data-zone]")) Object.assign(style, { weekday: "long", year: "numeric", timeZoneName: "short" });
    time.textContent = new Date(time.dateTime).toLocaleString(undefined, style);
  }
}

/** The parts of the page that are fetched again, each every data-live seconds. */
function liveParts() {
  return [...document.querySelectorAll("[data-live]")].filter((part) => part instanceof HTMLElement);
}

/**
 * Puts a part's new content in place, and keeps the keyboard where it was.
 * @param {HTMLElement} part
 * @param {HTMLElement} fresh
 */
function replacePart(part, fresh) {
  const controls = () => [...part.querySelectorAll("a, button")];
  const focused = controls().findIndex((control) => control === document.activeElement);
  part.replaceChildren(...fresh.childNodes);
  const control = controls()[focused];
  if (control instanceof HTMLElement) control.focus({ preventScroll: true });
}

async function refresh() {
  const response = await fetch(document.body.dataset.address ?? "");
  if (!response.ok || response.redirected) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  localiseTimes(page);
  for (const part of liveParts()) {
    const fresh = page.getElementById(part.id);
    const selection = getSelection();
    const isBeingRead = selection && !selection.isCollapsed && selection.containsNode(part, true);
    if (!fresh || fresh.isEqualNode(part) || isBeingRead) continue;
    replacePart(part, fresh);
    if (fresh.dataset.live) part.dataset.live = fresh.dataset.live;
    else delete part.dataset.live;
  }
}

function keepLive() {
  const seconds = Math.min(...liveParts().map((part) => Number(part.dataset.live)));
  if (seconds === Infinity || !document.body.dataset.address) return;
  setTimeout(async () => {
    try {
      if (!document.hidden) await refresh();
    } catch {
      // The server may be restarting, and the next try will tell.
    }
    keepLive();
  }, 1000 * seconds);
}

/** Changes a starter for that of the language chosen, unless it has been edited. */
function offerStarters() {
  const code = document.getElementById("code");
  if (!(code instanceof HTMLTextAreaElement) || !("starter" in code.dataset)) return;
  const language = byId("language", HTMLSelectElement);
  let untouched = code.value;
  language.addEventListener("change", async () => {
    const name = language.selectedOptions[0].dataset.starter;
    const text = name ? await (await fetch(`/starters/${name}?program`)).text() : "";
    if (code.value === untouched && name === language.selectedOptions[0].dataset.starter) code.value = untouched = text;
  });
}

/** Tells the server which zone the time of an extension is in. */
function tellZone() {
  const until = document.getElementById("until");
  const offset = document.querySelector("[name=offset]");
  if (!(until instanceof HTMLInputElement && offset instanceof HTMLInputElement)) return;
  byId("zone", HTMLElement).textContent = Intl.DateTimeFormat().resolvedOptions().timeZone;
  until.form?.addEventListener("submit", () => (offset.value = String(new Date(until.value).getTimezoneOffset())));
}

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement && target.dataset.limit)) return;
  const tooLarge = (target.files?.[0]?.size ?? 0) > Number(target.dataset.limit);
  target.setCustomValidity(tooLarge ? "This file is over the limit. Leave out build output and data that the bot does not read." : "");
  target.reportValidity();
});

document.addEventListener("click", async (event) => {
  const button = event.target;
  if (!(button instanceof HTMLButtonElement)) return;
  if (button.dataset.confirm && !confirm(button.dataset.confirm)) event.preventDefault();
  if (button.dataset.copy) {
    const field = byId(button.dataset.copy, HTMLInputElement);
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      button.textContent = "Copied";
    } catch {
      // Without HTTPS there is no clipboard, and the text stays selected.
    }
  }
});

localiseTimes(document);
offerStarters();
tellZone();
keepLive();
