import type { ComponentType } from '../../shared/components/define-component.ts';
import type { Entity } from '../../shared/components/entity-ref.ts';
import { fail } from '../../shared/errors/triptych-error.ts';
import type { Entities } from './entities.ts';
import { Query } from './query.ts';
import type { Store } from './store.ts';

export type QueryTerm = ComponentType | { readonly not: ComponentType };

/** A query term for entities that lack a component: `world.query(Transform, Not(Parent))`. */
export const Not = (component: ComponentType): QueryTerm => ({ not: component });

/** A step in a tree of terms, which finds a query again with no key to build. */
interface Branch {
  having: Map<Store, Branch>;
  lacking: Map<Store, Branch>;
  query?: Query;
}

const createBranch = (): Branch => ({ having: new Map(), lacking: new Map() });

export type RunQuery = (...terms: QueryTerm[]) => readonly Entity[];

export function createQueries(entities: Entities): RunQuery {
  const root = createBranch();
  const storeOf = (term: QueryTerm): Store => entities.store(isNot(term) ? term.not?.spec : term?.spec);

  function createQuery(terms: QueryTerm[]): Query {
    const having = terms.filter((term) => !isNot(term)).map(storeOf);
    const lacking = terms.filter(isNot).map(storeOf);
    if (having.length === 0) fail('BAD_ARGUMENT', 'A query needs at least one component that entities must have.');
    const query = new Query(entities, (entity) => {
      for (const store of having) if (!entities.has(entity, store)) return false;
      for (const store of lacking) if (entities.has(entity, store)) return false;
      return true;
    });
    for (const store of [...having, ...lacking]) query.dependOn(store);
    return query;
  }

  return (...terms) => {
    let branch = root;
    for (const term of terms) {
      const branches = isNot(term) ? branch.lacking : branch.having;
      const store = storeOf(term);
      if (!branches.has(store)) branches.set(store, createBranch());
      branch = branches.get(store)!;
    }
    return (branch.query ??= createQuery(terms)).result();
  };
}

function isNot(term: QueryTerm): term is { readonly not: ComponentType } {
  return typeof term === 'object' && term !== null && 'not' in term;
}
