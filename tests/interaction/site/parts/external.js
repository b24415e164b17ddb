/* global show */
show("external");
