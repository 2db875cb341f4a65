// What a model says of itself.
import { numberIfSafe, underDistinctNames } from "../plain-values.ts";
import type { Message } from "./protobuf.ts";
import { MODEL } from "./schema.ts";

const INTEGERS = { ir_version: MODEL.irVersion, model_version: MODEL.modelVersion };
const TEXTS = {
  producer_name: MODEL.producerName,
  producer_version: MODEL.producerVersion,
  domain: MODEL.domain,
  doc_string: MODEL.docString,
};

export const METADATA_FIELDS = [
  ...Object.values({ ...INTEGERS, ...TEXTS }),
  MODEL.opsetImport,
  MODEL.metadataProps,
];

export function metadataOf(model: Message): Record<string, unknown> {
  const opsets = model.messages(MODEL.opsetImport).map((opset) => {
    const domain = opset.text(1) ?? "";
    return [
      `opset_import.${domain === "" ? "ai.onnx" : domain}`,
      numberIfSafe(opset.integer(2) ?? 0n),
    ] as const;
  });
  const own = [
    ...Object.entries(INTEGERS).map(
      ([key, number]) => [key, numberIfSafe(model.integer(number) ?? 0n)] as const,
    ),
    ...Object.entries(TEXTS).map(([key, number]) => [key, model.text(number)] as const),
  ];
  const entries = [...own.filter(([, value]) => value), ...opsets, ...model.entries(MODEL.metadataProps)];
  return Object.fromEntries(underDistinctNames<unknown>(entries));
}
