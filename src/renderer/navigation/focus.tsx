// Where the keyboard goes when the view changes.
const START_ID = 'start-of-view';

/** Holds the focus until the view's photos take it, or for good if it has none. Tab then leads into the view. */
export const StartOfView = () => <div id={START_ID} tabIndex={-1} />;

export const focusStartOfView = (): void => document.getElementById(START_ID)?.focus();

/** A view that opens takes the focus, unless the user is at work elsewhere by keyboard. */
export const mayTakeFocus = (): boolean =>
  !document.activeElement?.matches(`:focus-visible:not(#${START_ID}), [role=dialog] *`);
