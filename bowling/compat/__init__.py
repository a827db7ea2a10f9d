"""All that exists only to keep a promise to an earlier release.

moved         the old names of modules, which pickles still use
helper_files  the files that the first notebooks import
"""
