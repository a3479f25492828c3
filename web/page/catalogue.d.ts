// The module that src/web/assemble.rs writes into the page.

import type { Catalogue } from "lozenge/protocol";

declare const catalogue: Catalogue;
export default catalogue;
