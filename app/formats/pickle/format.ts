import type { Format } from "../format.ts";

export const pickle: Format = {
  extensions: [".pkl", ".pickle", ".joblib"],
  read() {
    throw new Error("Kindling does not read this format");
  },
};
