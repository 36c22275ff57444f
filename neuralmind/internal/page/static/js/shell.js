// The frame around the views: tabs, theme, help, and the notice that the server has gone.

import { connection } from "./api.js";
import { byId, el, fill } from "./dom.js";
import { shortcut, showShortcuts } from "./keys.js";
import { subscribe, update } from "./state.js";
import { startTheme, toggleTheme } from "./theme.js";

export function startShell() {
  startTheme();
  startTabs();
  startOfflineNotice();
  byId("theme").addEventListener("click", toggleTheme);
  byId("help").addEventListener("click", showShortcuts);
  shortcut(["t"], "Switch between light and dark", toggleTheme);
  shortcut(["?"], "Show these shortcuts", showShortcuts);
}

function startTabs() {
  const buttons = [...byId("tabs").querySelectorAll("button")];
  const tabs = buttons.map((button) => button.dataset.tab ?? "");
  buttons.forEach((button, i) => button.addEventListener("click", () => update({ tab: tabs[i] })));
  shortcut(tabs.map((_, i) => String(i + 1)), "Go to Map, Ask, Memory or Usage", (key) => update({ tab: tabs[Number(key) - 1] }));
  subscribe(["tab"], ({ tab }) => {
    if (!tabs.includes(tab)) return update({ tab: "map" }, { replace: true });
    buttons.forEach((button, i) => {
      button.ariaCurrent = tabs[i] === tab ? "page" : null;
      byId(`view-${tabs[i]}`).hidden = tabs[i] !== tab;
    });
  });
}

function startOfflineNotice() {
  const notice = byId("offline");
  fill(notice, "The server has stopped. Run ", el("code", {}, "neuralmind serve"), " and open the link it prints.");
  connection.addEventListener("lost", () => (notice.hidden = false));
  connection.addEventListener("found", () => (notice.hidden = true));
}
