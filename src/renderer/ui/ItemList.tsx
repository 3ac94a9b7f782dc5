// The list of a view that reports on files, such as Problems and Missing.
import type { UseQueryResult } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Button } from './Button.tsx';
import { Failure, Loading } from './EmptyState.tsx';
import { formatNumber } from './format.ts';
import styles from './ItemList.module.css';

interface ListProps<Item> {
  query: UseQueryResult<Item[]>;
  empty: ReactNode;
  /** The sections. */
  children(items: Item[]): ReactNode;
}

export function ItemList<Item>({ query: { data, error, refetch }, empty, children }: ListProps<Item>) {
  if (error) return <Failure title="The list did not load" error={error} retry={refetch} />;
  if (!data) return <Loading label="Loading" />;
  return data.length === 0 ? empty : <div className={styles.sections}>{children(data)}</div>;
}

interface SectionProps<Item> {
  title: string;
  advice: string;
  action?: ReactNode;
  items: Item[];
  pageSize: number;
  /** An `li` that holds a description, then buttons. */
  children(item: Item): ReactNode;
}

export function ItemSection<Item>({ title, advice, action, items, pageSize, children }: SectionProps<Item>) {
  const [limit, setLimit] = useState(pageSize);
  if (items.length === 0) return null;
  return (
    <section className={styles.section} aria-label={title}>
      <header>
        <div>
          <h2>{title}</h2>
          <p>{advice}</p>
        </div>
        {action}
      </header>
      <ul>{items.slice(0, limit).map(children)}</ul>
      {items.length > limit && (
        <Button onPress={() => setLimit(limit + pageSize)}>Show more of {formatNumber(items.length)}</Button>
      )}
    </section>
  );
}
