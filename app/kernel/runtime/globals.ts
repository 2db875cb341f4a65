// The exports of this module are exactly the globals that cells and scripts have beside `torch`.
export { display } from "./display/display.ts";
export { help } from "./display/help.ts";
export { progress } from "./display/progress.ts";
export { hist, imshow, plot, scatter } from "../../plots/plots.ts";
