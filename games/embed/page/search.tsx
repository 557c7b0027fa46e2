import { useState, type ReactElement } from 'react';
import { specifications } from './catalog.ts';

export function Search(): ReactElement {
  const [query, setQuery] = useState('');
  const wanted = query.trim().toLowerCase();
  const found = specifications.filter((row) => row.join(' ').toLowerCase().includes(wanted));

  return (
    <div className="search" role="search">
      <input
        type="search"
        aria-label="Search the specifications"
        placeholder="Search"
        value={query}
        onChange={(event) => setQuery(event.target.value)}
      />
      {wanted && (
        <ul>
          {found.map(([name, value]) => (
            <li key={name}>
              <a href={`#${name}`} onClick={() => setQuery('')}>
                <b>{name}</b> {value}
              </a>
            </li>
          ))}
          {found.length === 0 && <li>Nothing matches “{query}”.</li>}
        </ul>
      )}
    </div>
  );
}
