import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { ProductPage } from './page/product-page.tsx';

createRoot(document.querySelector('#app')!).render(
  <StrictMode>
    <ProductPage />
  </StrictMode>,
);
