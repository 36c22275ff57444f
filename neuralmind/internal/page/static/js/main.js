// Starts each part of the page in its container.

import { startAsk } from "./ask/ask.js";
import { byId } from "./dom.js";
import { startLog } from "./log.js";
import { startMap } from "./map/map.js";
import { startPanel } from "./panel/panel.js";
import { startSearch } from "./search.js";
import { startShell } from "./shell.js";

startShell();
startMap(byId("view-map"));
startSearch(byId("search"));
startPanel(byId("panel"));
startAsk(byId("view-ask"));
startLog(byId("log"));
