// Serves an engine on standard input and output, until the input ends.
import { connect } from "../../protocol/calls.ts";
import { createEngine } from "../engine.ts";
import { channelOver } from "./stdio.ts";

const engine = createEngine();
const client = connect(channelOver(process.stdin, process.stdout), engine);
engine.listen((event) => client.notify("emit", event));
process.stdin.on("end", () => engine.close());
