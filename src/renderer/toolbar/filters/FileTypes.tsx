import { ChevronRight } from 'lucide-react';
import { useState } from 'react';
import { ToggleButton, ToggleButtonGroup } from 'react-aria-components';
import type { Filter } from '../../../shared/contract/browse.ts';
import { type FileType, kindOfType } from '../../../shared/fileTypes.ts';
import { typeNames } from '../../ui/format.ts';
import { narrowBy } from '../narrow.ts';
import styles from './Filters.module.css';

/** Folded away, unless one is chosen. */
export function FileTypes({ filter }: { filter: Filter }) {
  const [isOpen, setOpen] = useState(filter.types !== undefined);
  return (
    <div className={styles.types}>
      <button type="button" className={styles.disclosure} aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        File types
        <ChevronRight size={12} />
      </button>
      {isOpen && (
        <ToggleButtonGroup
          aria-label="File type"
          className={styles.pills}
          selectionMode="multiple"
          selectedKeys={filter.types ?? []}
          onSelectionChange={(types) => narrowBy({ types: [...types] as FileType[] })}
        >
          {Object.entries(typeNames)
            .filter(([type]) => !filter.kind || kindOfType[type as FileType] === filter.kind)
            .map(([type, name]) => (
              <ToggleButton key={type} id={type}>
                {name}
              </ToggleButton>
            ))}
        </ToggleButtonGroup>
      )}
    </div>
  );
}
