// Starts each part of the page in its container.

import { byId } from "./dom.js";
import { startMap } from "./map/map.js";
import { startShell } from "./shell.js";

startShell();
startMap(byId("view-map"));
