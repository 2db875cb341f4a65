// Kept apart from the contract, so that neither the preload script nor the page bundles its schemas.

export const REQUEST_CHANNEL = "kindling:request";
/** Carries the paths of dropped files. Only the preload script sends on it, so the page can name no path. */
export const DROP_CHANNEL = "kindling:drop";
export const EVENT_CHANNEL = "kindling:event";

/** The most storages whose versions one request may ask for. */
export const MAX_WATCHED_STORAGES = 1024;
