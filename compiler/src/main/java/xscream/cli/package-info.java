/** The command line: options, the output directory, and building and running checkers. */
package xscream.cli;
