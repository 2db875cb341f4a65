// Draws pictures on a thread of its own, so that neither the window nor a cell waits for one.
import { serveCalls } from "../../workers/service.ts";
import { drawPng } from "./draw-png.ts";

const functions = { drawPng };
export type PictureFunctions = typeof functions;

serveCalls(functions);
