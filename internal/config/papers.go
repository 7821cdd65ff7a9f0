package config

import "slices"

// maxPapers also bounds what YAML aliases can make of a small file.
const maxPapers = 200

func setPapers(s *Settings, v value) error {
	entries, err := v.items()
	if err != nil {
		return v.wrong("write a list, each entry starting with `- name: NAME`")
	}
	if len(entries) > maxPapers {
		return v.fault("`papers` has more than 200 entries", "split the repository")
	}
	for _, entry := range entries {
		paper, err := parsePaper(s.Top, entry)
		if err != nil {
			return err
		}
		for _, other := range s.Named {
			if other.Name == paper.Name {
				return entry.fault("two papers are named "+paper.Name, "give each its own name")
			}
			if slices.Equal(other.Scores, paper.Scores) && slices.Equal(other.Ignore, paper.Ignore) {
				return entry.fault("the papers "+other.Name+" and "+paper.Name+" read the same files", "give each its own `scores`")
			}
		}
		s.Named = append(s.Named, paper)
	}
	return nil
}

func parsePaper(inherited Paper, entry value) (Paper, error) {
	fields, err := entry.fields()
	if err != nil {
		return Paper{}, err
	}
	for _, f := range fields {
		if _, ok := repositoryKeys[f.word()]; ok || f.word() == "papers" {
			return Paper{}, f.keyFault("`"+f.name+"` cannot be set for one paper", "move it to the top of the file")
		}
	}
	paper := inherited
	if err := paper.apply(fields, PaperKeys()); err != nil {
		return Paper{}, err
	}
	for _, f := range fields {
		if f.word() == "name" {
			paper.Name, err = f.text()
			return paper, err
		}
	}
	return Paper{}, entry.fault("this paper has no name", "add `name: NAME`")
}
