/** The notebooks in examples/, by file name, each with the name that a copy of it has. */
export const EXAMPLES = {
  tour: "Tour.ipynb",
  classifier: "Classifier.ipynb",
  nan: "NaN.ipynb",
  svd: "SVD.ipynb",
  views: "Views.ipynb",
} as const;

export type Example = keyof typeof EXAMPLES;

export const ALL_EXAMPLES = Object.keys(EXAMPLES) as readonly Example[];
