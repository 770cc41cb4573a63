// Stops Zod from using eval, which the site's content policy forbids. Import this before any schema is made.
import * as z from "zod";

z.config({ jitless: true });
