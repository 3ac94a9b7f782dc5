export const GAP = 16;
/** The height under a picture: its controls and its name, and so many lines of facts. */
export const captionHeight = (lines: number) => 68 + 20 * lines;
const MIN_WIDTH = 170;
const MIN_HEIGHT = 110;
/** Up to four share one zoom, and are better small than out of view. */
const MIN_HEIGHT_OF_FEW = 72;

/** The columns that show these pictures largest. Where they cannot all be in view, the rows scroll. */
export function arrange(aspects: number[], space: { width: number; height: number }, caption: number) {
  const minAspect = Math.min(...aspects);
  const least = aspects.length <= 4 ? MIN_HEIGHT_OF_FEW : MIN_HEIGHT;
  const maxColumns = Math.max(1, Math.min(aspects.length, Math.floor((space.width + GAP) / (MIN_WIDTH + GAP))));
  const options = Array.from({ length: maxColumns }, (_, fewer) => {
    const rows = Math.max(1, Math.ceil(aspects.length / (maxColumns - fewer)));
    // The rows share the pictures evenly, so that four stand two and two.
    const columns = Math.max(1, Math.ceil(aspects.length / rows));
    const room = (space.width + GAP) / columns - GAP;
    const fitting = (space.height + GAP) / rows - GAP - caption;
    const inView = Math.min(room / minAspect, space.height - caption);
    const height = Math.floor(
      fitting >= least ? Math.min(fitting, inView) : Math.max(MIN_HEIGHT, Math.min(inView, room)),
    );
    const width = Math.floor(Math.min(room, Math.max(MIN_WIDTH, height * Math.max(...aspects))));
    const area = aspects.reduce((sum, aspect) => sum + Math.min(width, height * aspect) ** 2 / aspect, 0);
    return { columns, width, height, area: fitting >= least ? area : 0 };
  });
  // Side by side is easier to compare, so fewer columns must be clearly larger to win.
  return options.reduce((best, option) => (option.area > 1.2 * best.area ? option : best));
}
