#!/usr/bin/env python3
# A stand-in for the two conversions that are asked of plutil. Python's own library reads and writes the property list.
import json, plistlib, sys

*options, path = sys.argv[1:]
if options == ['-convert', 'json', '-o', '-']:
    print(json.dumps(plistlib.load(open(path, 'rb'))))
elif options == ['-convert', 'xml1']:
    content = json.load(open(path))
    plistlib.dump(content, open(path, 'wb'))
else:
    sys.exit('plutil: unrecognized option')
