/**
 * What the input formats, the Spark source and the commands share. Nothing here or in the packages
 * below is for users, public or not: any release may change it.
 */
package recut.internal;
