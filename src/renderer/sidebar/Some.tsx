import { Ellipsis } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { formatNumber } from '../ui/format.ts';
import { SidebarRow } from './rows.tsx';

const AT_FIRST = 100;

/** The first rows of a long list, so that thousands of folders or tags do not slow the window. */
export function Some<Item>({
  items,
  depth,
  children,
}: {
  items: Item[];
  depth?: number;
  children(item: Item): ReactNode;
}) {
  const [limit, setLimit] = useState(AT_FIRST);
  return (
    <>
      {items.slice(0, limit).map(children)}
      {items.length > limit && (
        <SidebarRow
          icon={Ellipsis}
          label={`${formatNumber(items.length - limit)} more`}
          depth={depth}
          current={false}
          onPress={() => setLimit(limit * 4)}
        />
      )}
    </>
  );
}
