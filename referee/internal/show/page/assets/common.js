// What every page has: helpers for the document, and the switch between light and dark.
"use strict";

/**
 * Makes an element. Strings become text nodes, so a stranger's text is never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * @template {Element} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return found;
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/** The settings after the # of the page's address. */
function addressSettings() {
  return new URLSearchParams(location.hash.slice(1));
}

{
  const root = document.documentElement;
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const key = "referee-theme";
  const announce = () => dispatchEvent(new Event("themechange"));
  try {
    root.dataset.theme = localStorage.getItem(key) ?? "";
  } catch {
    // Storage may be forbidden, and then a choice lasts for one page.
  }
  systemIsDark.addEventListener("change", announce);
  addEventListener("DOMContentLoaded", () => {
    byId("theme", HTMLButtonElement).addEventListener("click", () => {
      const isDark = root.dataset.theme ? root.dataset.theme === "dark" : systemIsDark.matches;
      root.dataset.theme = isDark ? "light" : "dark";
      announce();
      try {
        localStorage.setItem(key, root.dataset.theme);
      } catch {
        // As above.
      }
    });
  });
}
