// Adds the account's links to the kinds of item that the navigation bar can have.
import ComponentTypes from "@theme-original/NavbarItem/ComponentTypes";
import { AccountLinks } from "../../account/AccountLinks";

export default { ...ComponentTypes, "custom-account": AccountLinks };
