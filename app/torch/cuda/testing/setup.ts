import { beforeEach } from "vitest";
import { buildStandIn, reasonForNoStandIn } from "../../../../scripts/cuda/stand-in.js";

const reason = reasonForNoStandIn();
if (!reason) await buildStandIn();

beforeEach(({ skip }) => skip(reason !== undefined, reason));
