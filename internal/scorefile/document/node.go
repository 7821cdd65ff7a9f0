package document

// NodeKind tells what a Node holds.
type NodeKind int

// The kinds of node.
const (
	Null NodeKind = iota
	Scalar
	List
	Map
)

// Node is a value in JSON or YAML. A map keeps its order and its repeated keys.
type Node struct {
	Kind NodeKind
	// Key is the node's key in its map.
	Key string
	// Line is that of the key, if there is one.
	Line int
	// Text is a scalar as written: 070 stays "070".
	Text     string
	Children []*Node
}

// LastLine is the line on which the node's last value starts.
func (n *Node) LastLine() int {
	line := n.Line
	for len(n.Children) > 0 {
		n = n.Children[len(n.Children)-1]
		line = max(line, n.Line)
	}
	return line
}
