// How the search box, the filters and the chips change the view.
import type { Filter } from '../../shared/contract/browse.ts';
import { withoutEmptyParts } from '../../shared/filterParts.ts';
import { collectionPart, titlePartOf } from '../navigation/collections.ts';
import { currentView, isUnfiltered, navigate, replaceView, rewind, type View } from '../navigation/navigation.ts';

/** A tag that narrows a folder is a chip, and the folder stays the title. */
function narrowed(view: View, filter: Filter): View {
  if (view.kind !== 'listing') return { ...view, filter };
  const part = titlePartOf(view);
  const stays = part && filter[part] !== undefined ? part : undefined;
  return { ...view, filter, titlePart: stays === collectionPart(filter) ? undefined : (stays ?? 'none') };
}

/** A view that cannot be narrowed gives way to all photos. */
export function narrowTo(parts: Filter): void {
  const [view, filter] = [currentView(), withoutEmptyParts(parts)];
  if (isUnfiltered(view)) {
    navigate(narrowed({ kind: 'listing', filter: {} }, filter));
    return;
  }
  replaceView(narrowed(view, filter));
  rewind();
}

/** The filter that the search box adds to. */
export const baseFilter = (view: View): Filter => (isUnfiltered(view) ? {} : view.filter);

/** An undefined part is taken out. */
export const narrowBy = (change: Filter): void => narrowTo({ ...baseFilter(currentView()), ...change });
