import katex from "katex";
import "katex/dist/katex.min.css";

/** Without `trust`, TeX can make no link, image or attribute. A mistake shows as its source, with the reason as a tooltip. */
export function typeset(host: HTMLElement, tex: string, displayMode: boolean): void {
  try {
    katex.render(tex, host, { displayMode, trust: false, strict: false, maxSize: 50 });
  } catch (error) {
    const mistake = { className: "maths-mistake", textContent: tex, title: (error as Error).message };
    host.replaceChildren(Object.assign(document.createElement("span"), mistake));
  }
}
