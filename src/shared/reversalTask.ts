/** What a task gives as its call when it moves files back for an undo or a redo. That call reports the outcome. */
export const REVERSAL_TASK = 'history.undo';
