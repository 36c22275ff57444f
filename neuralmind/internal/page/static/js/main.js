// Starts each part of the page in its container.

import { startAsk } from "./ask/ask.js";
import { byId } from "./dom.js";
import { startLog } from "./log.js";
import { startMap } from "./map/map.js";
import { startPanel } from "./panel/panel.js";
import { startSearch } from "./search.js";
import { startShell } from "./shell.js";
import { subscribe } from "./state.js";

startShell();
startMap(byId("view-map"));
startSearch(byId("search"));
startPanel(byId("panel"));
startAsk(byId("view-ask"));
startLog(byId("log"));

// These views load when they are first shown, so that the map need not wait for them.
subscribe(["tab", "shelf"], async ({ tab }) => tab === "memory" && (await import("./memory/memory.js")).showMemory(byId("view-memory")));
subscribe(["tab", "days"], async ({ tab }) => tab === "usage" && (await import("./usage/usage.js")).showUsage(byId("view-usage")));
