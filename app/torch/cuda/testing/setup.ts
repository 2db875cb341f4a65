import { beforeEach } from "vitest";
import { buildDouble, reasonForNoDouble } from "../../../../scripts/cuda/double.js";

const reason = reasonForNoDouble();
if (!reason) await buildDouble();

beforeEach(({ skip }) => skip(reason !== undefined, reason));
