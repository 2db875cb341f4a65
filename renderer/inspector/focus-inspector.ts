/** Opening takes a few frames, and a tensor with no elements never gets a picture. */
const MOST_FRAMES = 20;

/** Gives the keys to the picture of what has just been inspected. */
export function focusInspector(framesLeft = MOST_FRAMES): void {
  requestAnimationFrame(() => {
    const picture = document.querySelector<HTMLElement>(".inspector-place .picture [tabindex='0']");
    if (picture) picture.focus({ preventScroll: true });
    else if (framesLeft > 0) focusInspector(framesLeft - 1);
  });
}
