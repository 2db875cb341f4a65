// Serves an engine on standard input and output, until the input ends.
import { connect } from "../../protocol/calls.ts";
import { ENGINE_ROUTES } from "../../protocol/engine.ts";
import { dispatch } from "../../protocol/requests.ts";
import { createEngine } from "../engine.ts";
import { channelOver } from "./stdio.ts";

const engine = createEngine(Number(process.argv[2]));
const handlers = new Proxy({}, { get: (_, name) => (payload) => engine.request(name, payload) });
const request = (name, payload) => dispatch(ENGINE_ROUTES, handlers, name, payload);
const client = connect(channelOver(process.stdin, process.stdout), { request });
engine.listen((event) => client.notify("emit", event));
process.stdin.on("end", () => engine.close());
