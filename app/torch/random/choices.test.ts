import { torch } from "../../library/torch.ts";
import { hasMoments } from "../testing/moments.ts";
import { asLaidOut, describeFamily, gives, refuses } from "../testing/samples.ts";
import { counting, doubles, longs } from "../testing/tensors.ts";
import * as family from "./choices.ts";

const weights = doubles([1, 0, 3]);
const state = torch.multinomialAliasSetup(weights);

describeFamily(family, {
  multinomial: [
    gives([weights, 10000, true], hasMoments(1.5, 0.75)),
    gives([weights.expand(10000, 3), 1], hasMoments(1.5, 0.75)),
    gives([doubles([1e-320, 0, 1]), 2], longs([2, 0])),
    refuses([weights, 3], "without replacement"),
    refuses([doubles([1, -1]), 1], "negative"),
    refuses([doubles([0, 0]), 1, true], "all be 0"),
  ],
  multinomialAliasSetup: [
    gives([doubles([1, 3])], [longs([1, 1]), doubles([0.5, 1])]),
    refuses([counting(2, 2)], "a vector"),
  ],
  multinomialAlias: [
    asLaidOut(gives([torch.LongTensor(10000), state], hasMoments(1.5, 0.75))),
    refuses([counting(2), state], "int64"),
    refuses([longs([0]), [weights]], "multinomialAliasSetup"),
  ],
});
