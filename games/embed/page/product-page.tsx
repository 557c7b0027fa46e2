import { useState, type ReactElement } from 'react';
import { Arcade } from './arcade.tsx';
import { dropCount, finishes, specifications, type Finish } from './catalog.ts';
import { Choice } from './choice.tsx';
import { Search } from './search.tsx';
import { Showroom } from './showroom.tsx';

const swatches = (['brass', 'nickel', 'copper'] as const).map((finish) => {
  const { label, color } = finishes[finish];
  return [finish, [<i key={finish} className="swatch" style={{ backgroundColor: color }} />, label]] as const;
});

export function ProductPage(): ReactElement {
  const [finish, setFinish] = useState<Finish>('brass');
  const [inBasket, setInBasket] = useState(0);

  return (
    <>
      <header className="masthead">
        <a className="brand" href="#top">
          Meridian
        </a>
        <nav>
          <a href="#play">Games</a>
          <a href="#specifications">Specifications</a>
        </nav>
        <Search />
        <span className="basket">
          Basket <output>{inBasket}</output>
        </span>
      </header>
      <main>
        <Showroom finish={finish} />
        <div className="details">
          <section className="offer">
            <p className="kind">Kinetic chandelier</p>
            <h1>Light that moves like water</h1>
            <p className="lead">
              {dropCount} metal drops hang on wires too fine to see. Each rises and falls by itself, and together they
              swell, ripple and settle.
            </p>
            <Choice legend="Finish" options={swatches} value={finish} onChange={setFinish} />
            <div className="order">
              <strong>€{finishes[finish].price.toLocaleString('en')}</strong>
              <button onClick={() => setInBasket(inBasket + 1)}>Add to basket</button>
            </div>
          </section>
          <Arcade />
          <section id="specifications">
            <h2>Specifications</h2>
            <dl>
              {specifications.map(([name, value]) => (
                <div key={name} id={name}>
                  <dt>{name}</dt>
                  <dd>{value}</dd>
                </div>
              ))}
            </dl>
          </section>
          <footer>
            Meridian is made up. This page shows games embedded with <a href="../">Triptych</a>.
          </footer>
        </div>
      </main>
    </>
  );
}
