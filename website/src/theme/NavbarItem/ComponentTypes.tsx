import ComponentTypes from "@theme-original/NavbarItem/ComponentTypes";
import { AccountLinks } from "../../account/AccountLinks";

export default { ...ComponentTypes, "custom-account": AccountLinks };
