"""The port verifier. docs/porting.md is its manual. Read in this order:

cases, answers, vectorfiles     the questions, the right answers, and their files
ports                           asking a program or a function
comparing, diagnosis            is an answer right, and where does it go wrong?
shrinking, scan, mistakes       a smaller case, and a name for the mistake
investigating, report           a finding, and its text
examining, checking             all of these in turn
auditing                        labels that no port has to match
"""
