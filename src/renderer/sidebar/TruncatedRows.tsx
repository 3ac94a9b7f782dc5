import { Ellipsis } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { formatNumber } from '../ui/format.ts';
import { SidebarRow } from './rows.tsx';

const AT_FIRST = 20;
const MORE = 300;

interface Props<Item> {
  items: Item[];
  depth?: number;
  /** Such an item is shown wherever it stands in the list. */
  isInUse(item: Item): boolean;
  children(item: Item): ReactNode;
}

/** The first rows of a long list, so that it neither buries the sections below it nor slows the window. */
export function TruncatedRows<Item>({ items, depth, isInUse, children }: Props<Item>) {
  const [limit, setLimit] = useState(AT_FIRST);
  const shown = items.length <= limit + 3 ? items : items.filter((item, index) => index < limit || isInUse(item));
  return (
    <>
      {shown.map(children)}
      {shown.length < items.length && (
        <SidebarRow
          icon={Ellipsis}
          label={`${formatNumber(items.length - shown.length)} more`}
          depth={depth}
          current={false}
          onPress={() => setLimit(limit + MORE)}
        />
      )}
    </>
  );
}
