import { ChevronUp, Ellipsis } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { formatNumber } from '../ui/format.ts';
import { SidebarRow } from './rows.tsx';

const MORE = 300;
/** A row that says "2 more" would save no room. */
const SLACK = 3;

interface Props<Item> {
  items: Item[];
  atFirst?: number;
  depth?: number;
  /** The first rows are then the most used. The whole list keeps its order, in which a name can be looked up. */
  usesOf?(item: Item): number;
  /** Such an item is shown wherever it stands in the list. */
  isInUse(item: Item): boolean;
  children(item: Item): ReactNode;
}

/** The first rows of a long list, so that it neither buries the sections below it nor slows the window. */
export function TruncatedRows<Item>({ items, atFirst = 25, depth, usesOf, isInUse, children }: Props<Item>) {
  const [limit, setLimit] = useState(atFirst);
  const isOpened = limit > atFirst;
  const ordered = usesOf && !isOpened ? items.toSorted((a, b) => usesOf(b) - usesOf(a)) : items;
  const shown = ordered.filter((item, index) => items.length <= limit + SLACK || index < limit || isInUse(item));
  const hidden = items.length - shown.length;
  return (
    <>
      {shown.map(children)}
      {(hidden > 0 || isOpened) && (
        <SidebarRow
          icon={hidden > 0 ? Ellipsis : ChevronUp}
          label={hidden > 0 ? `${formatNumber(hidden)} more` : 'Show fewer'}
          depth={depth}
          current={false}
          keepsFocus
          onPress={() => setLimit(hidden > 0 ? limit + MORE : atFirst)}
        />
      )}
    </>
  );
}
