import { test } from "vitest";
import { torch } from "../../library/torch.ts";
import { FORMULAS } from "./testing/formulas.ts";

test.each(FORMULAS)("%s compiles, and agrees with the CPU", (_, check) => check(torch.device("cuda")));
