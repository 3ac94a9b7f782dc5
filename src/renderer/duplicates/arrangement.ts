export const GAP = 16;
export const CAPTION = 128;
const NARROWEST = 170;
const LOWEST = 110;

/** The columns that show these pictures largest. Where they cannot all be in view, the rows scroll. */
export function arrange(aspects: number[], space: { width: number; height: number }) {
  const flattest = Math.min(...aspects);
  const most = Math.max(1, Math.min(aspects.length, Math.floor((space.width + GAP) / (NARROWEST + GAP))));
  const options = Array.from({ length: most }, (_, fewer) => {
    const columns = most - fewer;
    const rows = Math.ceil(aspects.length / columns);
    const room = (space.width + GAP) / columns - GAP;
    const fitting = (space.height + GAP) / rows - GAP - CAPTION;
    const inView = Math.min(room / flattest, space.height - CAPTION);
    const height = Math.floor(fitting >= LOWEST ? Math.min(fitting, inView) : Math.max(LOWEST, Math.min(inView, room)));
    const width = Math.floor(Math.min(room, Math.max(NARROWEST, height * Math.max(...aspects))));
    const area = aspects.reduce((sum, aspect) => sum + Math.min(width, height * aspect) ** 2 / aspect, 0);
    return { columns, width, height, area: fitting >= LOWEST ? area : 0 };
  });
  // Side by side is easier to compare, so fewer columns must be clearly larger to win.
  return options.reduce((best, option) => (option.area > 1.2 * best.area ? option : best));
}
