/** Kept apart from the contract so that the preload script bundles nothing else. */
export const REQUEST_CHANNEL = "kindling:request";
export const EVENT_CHANNEL = "kindling:event";
