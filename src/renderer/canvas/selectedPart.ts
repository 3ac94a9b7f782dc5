import { create } from 'zustand';

/** The position of the part that the user is working on. Its outline stands out in the results. */
export const useSelectedPart = create<{ index?: number }>(() => ({}));

export const selectPart = (index: number | undefined): void => useSelectedPart.setState({ index });
